# Model-labelled: the data set's labels, and the activity that each is scored as.
Meal_Preparation: preparing_meal
Relax: relaxing
Eating: eating
Work: working
Sleeping: sleeping
Wash_Dishes: washing_dishes
Bed_to_Toilet: bed_to_toilet
Enter_Home: entering_home
Leave_Home: leaving_home
Housekeeping: housekeeping
Respirate: breathing_exercise
Resperate: breathing_exercise  # as the README spells it
