# Model-labelled: the data set's labels, and the activity that each is scored as.
Clean: housekeeping
Meal_Preparation: preparing_meal
Study: studying
Wash_Bathtub: washing_bathtub
Watch_TV: relaxing
R1_Personal_Hygiene: grooming
R2_Personal_Hygiene: grooming
R1_Bed_to_Toilet: r1_bed_to_toilet
R1_Sleep: r1_sleeping
R1_Work: r1_working
R2_Bed_to_Toilet: r2_bed_to_toilet
R2_Sleep: r2_sleeping
R2_Work: r2_working
