# Model-labelled: the data set's labels, and the activity that each is scored as.
Bed_to_Toilet: bed_to_toilet
Chores: housekeeping
Desk_Activity: working
Dining_Rm_Activity: eating
Eve_Meds: evening_medicine
Guest_Bathroom: guest_bathroom
Kitchen_Activity: preparing_meal
Leave_Home: leaving_home
Master_Bathroom: master_bathroom
Master_Bedroom_Activity: bedroom_activity
Meditate: meditating
Morning_Meds: morning_medicine
Read: reading
Sleep: sleeping
Watch_TV: watching_tv
