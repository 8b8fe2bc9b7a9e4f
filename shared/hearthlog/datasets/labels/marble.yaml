# Model-labelled: the data set's labels, and the activity that each is scored as. Null is not scored.
PREPARING_COLD_MEAL: preparing_cold_meal
COOKING: preparing_hot_meal
SETTING_UP_TABLE: setting_table
EATING: eating
CLEARING_TABLE: clearing_table
TAKING_MEDICINES: taking_medicine
ANSWERING_PHONE: phone_call
MAKING_PHONE_CALL: phone_call
USING_PC: working
WATCHING_TV: relaxing
LEAVING_HOME: leaving_home
ENTERING_HOME: entering_home
WASHING_DISHES: null  # no sensor in the home is at the sink
TRANSITION: null
