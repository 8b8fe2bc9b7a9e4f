# Model-labelled: the data set's labels, and the activity that each is scored as.
Leaving: away
Toileting: toileting
Showering: showering
Sleeping: sleeping
Breakfast: preparing_breakfast
Lunch: preparing_lunch
Dinner: preparing_dinner
Snack: snacking
Spare_Time/TV: relaxing
Grooming: grooming
