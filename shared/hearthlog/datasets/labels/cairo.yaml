# Model-labelled: the data set's labels, and the activity that each is scored as.
Bed to toilet: bed_to_toilet
Breakfast: eating_breakfast
Lunch: eating_lunch
Dinner: eating_dinner
Laundry: laundry
Leave home: leaving_home
Night wandering: night_wandering
R1 sleep: going_to_bed
R2 sleep: going_to_bed
R1 wake: waking
R2 wake: waking
R1 work in office: working
R2 take medicine: taking_medicine
