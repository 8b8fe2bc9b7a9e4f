# Model-labelled: the data set's labels, and the activity that each is scored as.
1: away  # leaving the house
4: toileting
5: showering
6: grooming  # brushing teeth
10: sleeping
13: preparing_breakfast
15: preparing_dinner
17: snacking  # getting a drink
