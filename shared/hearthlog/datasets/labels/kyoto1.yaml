# Model-labelled: the data set's labels, and the activity that each is scored as.
Phone_Call: phone_call
Wash_hands: washing_hands
Cook: preparing_meal
Eat: eating
Clean: washing_dishes
