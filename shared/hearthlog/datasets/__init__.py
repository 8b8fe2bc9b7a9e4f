"""Public labelled data sets, from the form they were published in to a folder that can be scored."""
