# Model-labelled: the data set's labels, and the activity that each is scored as. Null is not scored.
1: null  # other
2: away
3: preparing_breakfast
4: eating_breakfast
5: preparing_lunch
6: eating_lunch
7: preparing_dinner
8: eating_dinner
9: washing_dishes
10: snacking
11: sleeping
12: relaxing  # watching TV
13: null  # studying
14: showering
15: toileting
16: null  # napping
17: null  # using the internet
18: null  # reading
19: null  # laundry
20: grooming  # shaving
21: grooming  # brushing teeth
22: null  # on the phone
23: null  # listening to music
24: null  # cleaning
25: null  # in conversation
26: null  # having a guest
27: dressing
