# Model-labelled claims about scenes.py, written after the check was. Never tune on them: move a line to
# claims.yaml first, and write a new one here.
faithful:
  breakfast: |
    The kitchen fridge was opened three times over about eleven minutes.
    The kettle came on at 7:33 and went off at 7:36.
    Someone turned on the toaster at 07:44.
    The motion sensor picked up regular movement in the kitchen.
    The kettle was used before the toaster.
    The sensors show the fridge being opened and the kettle running.
    There was activity in the kitchen from 07:30 to 07:50.
    The toaster was on for 130 seconds.
    The resident used the fridge, the kettle and the toaster in the kitchen this morning.
    The fridge was opened more than once, and the kettle was on briefly.
    Movement in the kitchen continued throughout the period.
    Running the kettle and toaster at this time of day is typical of preparing breakfast.
  night: |
    The bed was in use from 23:10 at night to 06:40 in the morning.
    The bed sensor detected someone for roughly seven and a half hours.
    The resident stayed in bed for most of the night.
    The bed was occupied, and no other activity was recorded.
    Steady pressure was recorded on the bed.
    The bed in the bedroom was occupied until 6:40 am.
    Being in bed for so long overnight suggests that the resident was sleeping.
    The bed was occupied twice, for 26900 seconds in total.
  medicine: |
    At 08:05 the medicine cabinet was opened.
    The bathroom medicine cabinet stayed open for about 25 seconds.
    The tap in the bathroom was turned on for a short time.
    The resident opened the cabinet and then ran the tap.
    The medicine cupboard was accessed once this morning.
    A minute after the cabinet was opened, the tap ran.
    The sensors only show that the medicine cabinet was opened and the tap was used.
    Water flowed from the tap for twelve seconds.
  out: |
    No sensor reported anything for 114 minutes.
    The house was silent from 10:06 until 12:00.
    The front door was used shortly before, and then everything was quiet.
    No activity was recorded in the home.
    The front door sensor last changed at 10:05.
    Nothing happened after the front door shut.
    The lack of activity after the front door closed suggests the resident went out.
  evening: |
    The sofa was occupied from 19:00 until 21:15.
    The television was running for an hour and a half in the living room.
    The resident spent about two hours on the couch.
    The light in the hall was switched on once.
    Two brief movements were detected in the hallway.
    The TV was turned on at 7:20 in the evening.
    While the sofa was occupied, the television was on.
    The sofa and the television were in use for much of this time.
    The hall light was on for a little under ten minutes.
    Sitting on the sofa with the TV on could mean the resident was relaxing.
  toilet: |
    The toilet was flushed once, at 3:15 in the morning.
    There were four movements in the bathroom.
    The resident was moving in the bathroom from 03:12 to 03:16.
    Water ran in the toilet for less than a minute.
    The bathroom was visited briefly at night.
    Movement was recorded in the bathroom, and then the toilet was used.
    The flush suggests a visit to the toilet.
  shower: |
    The shower was on from 08:22 to 08:33.
    The shower was used for 11 minutes in the morning.
    The bathroom door was opened at the start and again at the end.
    Moisture levels in the bathroom were high for twelve minutes.
    The shower started two minutes after the door was opened.
    Someone ran the shower for a long time.
    The door was open for 14 seconds in all.
    The bathroom was damp from 08:26.
    The shower ran and the humidity increased.
    The resident switched the shower on at 8:22.
  desk: |
    The computer was running for almost the whole time.
    The chair in the office was occupied three times.
    The desk lamp was on for the last 30 minutes.
    Someone was sitting in the office chair from 2 pm to 3:30 pm.
    The PC in the study was switched on at 14:02.
    The chair sensor was active for 1 hour and 25 minutes.
    The lamp was turned on while the computer was in use.
    The office computer and desk lamp were both on.
    The resident sat at the computer for a long stretch in the afternoon.
    The chair was in use and the computer was on, although this does not prove that they were working.
  dinner: |
    The stove was running from 18:20 to 18:45.
    The freezer was opened briefly at the beginning.
    The pans cabinet was opened on two occasions.
    The stove was heating for 25 minutes.
    Later, someone moved around the dining room.
    The resident opened the freezer and the pans cupboard before turning on the stove.
    There was some motion in the dining room between 18:48 and 18:55.
    The cooktop was on for nearly half an hour.
    The freezer was used once, and the stove was switched on ten minutes later.
    The kitchen stove was active in the evening, which points to cooking dinner.
  outside: |
    The stove was on from start to finish.
    The pots drawer was opened once.
    The subject was in the kitchen the whole time.
    Dynamic hand movements were detected for six seconds.
    While the stove was on, the pots drawer was opened.
    The television was not on.
    The resident was in the kitchen and the stove was in use, which may indicate cooking.
    Their hands were moving while they were in the kitchen.
invented:
  breakfast: |
    The fridge was opened five times.
    The coffee machine was on.
    The toaster was used twice.
    The resident poured milk.
    The kettle ran for three hours.
    The fridge was opened at 06:30.
    The resident was in the living room.
    The toaster was on while the kettle was running.
  night: |
    The resident was restless.
    The bed was occupied for four hours.
    The bedroom light was off.
    The resident slept through the night.
  medicine: |
    The resident took medicine.
    The pills were accessed.
    The morning dose was given.
    The medicine was given to the resident.
    The cabinet was opened three times.
  out: |
    The resident was away.
    The front door was open the whole time.
    A carer came to the front door.
    Someone came to the front door.
  evening: |
    The resident napped on the sofa.
    The television was on until 22:00.
    The hall light was on all evening.
    The sofa was not occupied.
  toilet: |
    The resident washed their hands.
    The toilet was not flushed.
    The toilet was flushed before the resident moved in the kitchen.
  shower: |
    The shower was cold.
    The shower ran throughout.
    The door was never closed.
  desk: |
    The computer was on for three hours.
    The lamp was switched on first.
    The resident was on a call.
  dinner: |
    The stove was on for an hour.
    The resident cooked dinner.
    The dishwasher ran.
    The stove was switched on before the freezer was opened.
  outside: |
    The pots drawer was opened twice.
    The resident was sitting in the kitchen.
