# A sentence for each catalogue activity: how long, where, and what marks it.
# It goes on to name the home's own sensors on `objects`, best first; failing those, the ones that watch `rooms`.
sleeping:
  takes_place: for hours at night and after midnight in the bedroom when a person lies in the bed
  objects: &bed [bed, mattress]
  rooms: [bedroom]
napping:
  takes_place: for minutes in the afternoon in the bedroom when a person dozes on the bed
  objects: *bed
  rooms: [bedroom]
toileting:
  takes_place: for seconds or minutes in the toilet or bathroom when a person uses and flushes the toilet
  objects: [toilet, flush, cistern, wc]
  rooms: [toilet, wc, bathroom, shower room]
showering:
  takes_place: for minutes in the bathroom when a person stands under the shower
  objects: [shower, bath, bathtub]
  rooms: &bathroom [bathroom, shower room]
grooming:
  takes_place: for seconds or minutes in the bathroom when a person washes or brushes their teeth at the basin
  objects: [basin, washbasin, toothbrush, mirror, bathroom tap, bathroom sink, bathroom cabinet]
  rooms: *bathroom
dressing:
  takes_place: for minutes in the bedroom when a person takes clothes from the wardrobe
  objects: [wardrobe, closet, dresser, chest of drawers]
  rooms: [bedroom]
preparing_breakfast:
  takes_place: for minutes in the morning in the kitchen when a person makes food
  objects: [toaster, kettle, coffee, fridge, refrigerator, cupboard, pantry]
  rooms: &kitchen [kitchen, kitchenette]
preparing_lunch:
  takes_place: for minutes in the afternoon in the kitchen when a person cooks food
  objects: &cooking [stove, cooktop, cooker, hob, oven, microwave, pan, pot, fridge, refrigerator]
  rooms: *kitchen
preparing_dinner:
  takes_place: for minutes in the evening or at night in the kitchen when a person cooks food
  objects: *cooking
  rooms: *kitchen
eating_breakfast:
  takes_place: for minutes in the morning at the dining table when a person sits down to a meal
  objects: &table [dining chair, dining room chair, kitchen chair, table]
  rooms: &dining [dining, kitchen, kitchenette]
eating_lunch:
  takes_place: for minutes in the afternoon at the dining table when a person sits down to a meal
  objects: *table
  rooms: *dining
eating_dinner:
  takes_place: for minutes in the evening or at night at the dining table when a person sits down to a meal
  objects: *table
  rooms: *dining
snacking:
  takes_place: for seconds or a minute in the kitchen when a person fetches a snack or a drink
  objects: [fridge, refrigerator, cupboard, pantry]
  rooms: *kitchen
washing_dishes:
  takes_place: for minutes in the kitchen when a person cleans plates at the sink
  objects: [dishwasher, kitchen sink, kitchen tap, sink tap]
  rooms: *kitchen
taking_medicine:
  takes_place: for seconds or a minute by the medicine cabinet when a person takes out pills
  objects: [medicine, medication, pill, pillbox]
relaxing:
  takes_place: for minutes or hours in the living room when a person sits down to rest or watch television
  objects: [couch, sofa, armchair, recliner, lounge chair, seat, television, tv]
  rooms: [living room, lounge, sitting room, tv room]
working:
  takes_place: for minutes or hours in the office when a person sits at the desk
  objects: [desk, computer, laptop, office chair, study chair]
  rooms: [office, study, work area, workspace]
phone_call:
  takes_place: for seconds or minutes on the phone when a person makes or answers a call
  objects: [phone, telephone, call]
housekeeping:
  takes_place: for minutes in one room after another when a person cleans and tidies the home
  objects: [vacuum, broom, mop, cleaning]
laundry:
  takes_place: for minutes by the washing machine when a person loads or empties it
  objects: [washing machine, washer, tumble dryer, laundry]
  rooms: [laundry, utility room]
leaving_home:
  takes_place: for seconds in the entrance when a person opens the front door and goes out
  objects: &door [front door, main door, house door, flat door, back door, entrance door, outside door]
  rooms: &entrance [entrance, entry, porch]
entering_home:
  takes_place: for seconds in the entrance when a person opens the front door and comes in
  objects: *door
  rooms: *entrance
away:
  takes_place: for minutes or hours outside the home when a person is not noticed in any room
  objects: *door
  rooms: *entrance
