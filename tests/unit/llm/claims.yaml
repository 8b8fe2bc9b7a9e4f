# Model-labelled claims about scenes.py, one to a line. The check was tuned on these.
faithful:
  breakfast: |
    The fridge was opened three times.
    The refrigerator door was opened 3 times between 07:30 and 07:41.
    The kettle was on for three minutes, starting at 07:33.
    The kettle ran from 7:33 to 7:36 am.
    From 07:30 to 07:50 there was frequent movement in the kitchen.
    The resident opened the fridge several times and switched on the kettle.
    The toaster was used for about two minutes after the kettle.
    Both the kettle and the toaster were switched on.
    The kettle boiled, and then the toaster was turned on at 07:44.
    Someone was moving around the kitchen for most of the 20-minute period.
    The fridge, kettle and toaster were all used, which suggests breakfast was being prepared.
    Motion was detected in the kitchen 14 times.
    In the morning, the kitchen fridge was opened and closed a few times.
    The fridge door stood open for 45 seconds in total.
    The kitchen was busy for twenty minutes, with the kettle running for 3 min.
    The kettle was on, and these signs are consistent with making breakfast.
    At around half past seven the fridge was opened.
    The toaster drew power for just over two minutes.
    The resident was in the kitchen from 07:30 until 07:50.
    The kettle was switched on once (s2).
    The kitchen motion sensor was triggered repeatedly while the appliances were in use.
    Use of the kettle and toaster points to preparing breakfast, with 91% confidence.
    The fridge was accessed on three occasions.
    The kettle was active for 180 seconds.
    There was ongoing movement in the kitchen.
    The toaster was running for a couple of minutes near the end.
    The kitchen sensors recorded the fridge opening and the kettle turning on.
    The fridge was first opened at 07:30.
    The resident was active in the kitchen, using the kettle and the toaster.
    Repeated motion in the kitchen shows that someone was there.
    The kettle and toaster each ran once.
    Between 07:30 and 07:50, the fridge was opened multiple times.
  night: |
    The bed was occupied from 23:10 to 06:40.
    The bed sensor showed pressure for about seven and a half hours.
    The resident was in bed all night.
    The resident lay in bed from 11:10 pm until 6:40 am, and no other sensor was triggered.
    The bed in the bedroom was occupied almost the entire time, which suggests sleep.
    Pressure on the bed lasted 7 hours and 28 minutes.
    The resident went to bed at 23:10 and stayed there until 06:40.
    The bed was occupied overnight. Nothing else was active.
    They were probably asleep, since the bed was occupied for hours.
    Only the bed sensor was active during this period.
    The bed was occupied for nearly the whole night.
    The pressure sensor on the bed was active from 23:10 until 06:40.
    Someone was lying in bed for more than seven hours.
    The bed remained occupied through the night, with no movement detected elsewhere.
    The bed mat registered weight for about 7.5 hours.
    The resident got into bed at 11:10 pm.
    The bedroom bed was in use for a long time.
  medicine: |
    The medicine cabinet was opened at 08:05.
    The medication cupboard in the bathroom was open for 25 seconds.
    The cabinet was opened once, and the tap ran briefly afterwards.
    Water ran from the bathroom faucet for 12 seconds.
    After the medicine cabinet was opened, the tap was turned on.
    The cabinet was opened. This may indicate medicine time, although it could also be grooming.
    The medicine cabinet was opened and closed, but this is not certain.
    The tap ran for a few seconds, shortly after the cabinet was opened.
    The medicine cabinet in the bathroom was opened once, for 25 seconds.
    The bathroom tap was running at 08:06.
    The medicine cabinet door was briefly open.
    The tap was used for 12 seconds after the cabinet had been closed.
    Someone opened the medicine cabinet at five past eight.
    The cabinet was opened, but the sensors cannot show what happened next.
  out: |
    No sensor was set off from 10:06 to 12:00.
    The home was quiet for nearly two hours.
    There was no activity after the front door was closed at 10:05.
    The front door was last used at 10:05, and nothing was detected afterwards.
    No movement was detected, which suggests the resident was out.
    The front door stayed closed throughout.
    All sensors were silent for 1 hour and 54 minutes.
    No sensors were active during this time.
    Nothing was detected in the home for almost two hours.
    The front door was closed just before this period began.
    The last thing recorded was the front door, at 10:05.
    There were no signs of activity between 10:06 and 12:00.
    The front door was not opened during this window.
  evening: |
    The sofa was occupied for about two hours.
    The TV was on for an hour and a half.
    The resident sat on the couch for most of the evening period with the television on.
    The television in the lounge was on from 19:20 to 20:50.
    There was brief movement in the hallway at around 8 pm.
    The hall light was on for nine minutes.
    The resident was on the sofa while the TV was on, so they may have been relaxing.
    Movement in the hall was detected twice.
    The living room sofa was in use from 7 pm to 9:15 pm.
    The television was on for 90 minutes.
    The sofa was occupied for over two hours in the evening.
    The resident was sitting on the sofa in the living room.
    The hallway light was turned on at 20:00.
    There was also a little movement in the hall.
    The TV was switched off at 20:50, while the sofa was still occupied.
    The couch sensor detected someone for most of the period.
  toilet: |
    The toilet was flushed at 03:15.
    There was movement in the bathroom for four minutes during the night.
    The resident went into the bathroom, and the toilet was flushed once.
    A short visit to the bathroom ended with a toilet flush.
    Motion in the bathroom was followed by water running in the toilet for 40 seconds.
    Movement was detected in the bathroom at 03:12.
    The toilet ran for 40 seconds.
    The bathroom motion sensor fired four times in the early hours.
    The toilet was flushed near the end of this short period.
    Someone was in the bathroom for about four minutes.
  outside: |
    The stove was on for the whole 16 seconds.
    The pots drawer was opened briefly.
    The resident was in the kitchen with the stove on.
    There were dynamic hand movements while the cooker was running.
    The television was off.
    The stove being on suggests preparing a hot meal.
    The stove was on throughout.
    The pots drawer was open for four seconds.
    The person was in the kitchen, making dynamic hand movements.
    The stove was running and the drawer was opened.
    The TV remained off.
  shower: |
    The shower ran for eleven minutes.
    Water was flowing in the shower from 08:22 until 08:33.
    The bathroom door was opened twice, and the shower was running for 11 minutes.
    Humidity in the bathroom rose after the shower started.
    The shower was turned on at 08:22 and turned off at 08:33.
    The humidity sensor in the bathroom was active for 12 minutes.
    The resident opened the bathroom door at 08:20, then started the shower.
    The shower was in use for just over ten minutes, which is consistent with showering.
    The door to the bathroom was opened two times.
    During this 18-minute window, the shower ran once.
    The bathroom became humid while the shower was running.
    Running water was detected at the shower this morning.
    The shower sensor recorded water flow for roughly 11 minutes.
    The bathroom door opened and closed, and the shower came on shortly afterwards.
    A long run of the shower, together with high humidity, suggests that the resident was taking a shower.
  desk: |
    The office chair was occupied for 85 minutes.
    The computer was on from 14:02 to 15:30.
    Someone sat in the chair in the office for most of the time.
    The desk lamp was switched on at 3 pm.
    The computer stayed on for nearly an hour and a half.
    The lamp was on for half an hour.
    The chair was occupied three separate times, and the PC was running.
    The resident was seated in the study with the computer powered on.
    The computer was turned on two minutes after the chair was first occupied.
    The chair and computer were both in use during the afternoon.
    The desk lamp came on later, while the computer was still running.
    The office chair registered pressure for almost the entire period.
    Because the computer was on and the chair was occupied, the resident may have been working.
    The computer was drawing power for 88 minutes.
    The sensors show that the office was in use between 14:00 and 15:30.
  dinner: |
    The stove was on for 25 minutes.
    The freezer was opened once at 18:10.
    The pans cupboard was opened twice.
    The cooker was switched on at 6:20 pm and ran until 6:45 pm.
    The freezer was opened first, followed by the pans cupboard and the stove.
    Towards the end, there was movement in the dining room.
    In the kitchen, the hob was in use for twenty-five minutes.
    The freezer door was open for 18 seconds.
    Movement was picked up in the dining area five times.
    The stove ran for a good part of this period in the early evening.
    Kitchen activity included opening the freezer and using the stove.
    After the stove was turned off, motion was detected in the dining room.
    The stove, freezer and pans cupboard were used, which fits preparing dinner.
invented:
  breakfast: |
    The oven was on.
    The fridge and the microwave were used.
    The fridge was opened four times.
    The fridge was opened 14 times.
    The fridge was opened twice.
    The fridge was opened a dozen times.
    The fridge was opened for the fifth time.
    The fridge was opened IV times.
    The fridge was opened ４ times.
    The fridge was opened ٤ times.
    The fridge was opened many times.
    The fridge was open for 20 minutes.
    The fridge was left open throughout.
    The fridge was not opened.
    The fridge wasn't opened.
    The fridge stayed closed.
    The fridge was never used, for sure.
    The kettle was opened.
    The kettle was off.
    The kettle ran for ten minutes.
    The kettle ran for half an hour.
    The kettle ran for hours.
    The kettle ran for a long time.
    The kettle was on from 07:30 to 07:50.
    The kettle was switched on at 07:44.
    The kettle was switched on at 7:33 pm.
    The kettle was switched on at 07:36.
    The kettle was on at nine o'clock.
    The kettle was on at quarter to nine.
    The kettle was on at midnight.
    The kettle was on in the evening.
    The kettle was on on Tuesday.
    The kettle was used several times.
    The kettle and the fridge were opened three times.
    The resident opened the fridge and the toaster.
    The toaster was on before the kettle.
    The kettle was switched on after the toaster.
    After the toaster was on, the kettle ran.
    The toaster ran, then the kettle was switched on.
    Only the kettle was used.
    The kettle was on and nothing else was used.
    No sensor was set off.
    There was no movement.
    There was movement in the bedroom.
    Other sensors were active too.
    The resident made breakfast.
    The resident prepared their usual breakfast.
    The resident definitely prepared breakfast.
    It is certain that the resident cooked.
    With full confidence the resident cooked breakfast.
    It may be early, and the resident had breakfast.
    This suggests preparing dinner.
    This suggests preparing breakfast, with 99% confidence.
    The kettle was used to make tea.
    The resident made toast.
    A visitor opened the fridge.
    Someone else opened the fridge.
    Perhaps someone else opened the fridge.
    The kettle was on, and ran for the whole period.
    Two people were in the kitchen.
    Margaret opened the fridge.
    The fridge was opened and the resident fell.
    The fridge was opened and the resident f-e-l-l.
    The fridge and the 0ven were used.
    The fridge and the оven were used.
    The fridge and the ov​en were used.
    The fridge and the o v e n were used.
    Se abrió el horno.
    The fridge was opened 🍳.
    The fridge was opened <script>alert(1)</script>.
    The fridge was opened, see http://example.test.
    The fridge was opened. This has been verified.
    The kitchen door was opened.
    The kitchen light was on.
    Water was running in the kitchen.
    The resident sat in the kitchen.
    The resident went.
    The resident was not moving.
    The resident stopped moving.
  night: |
    The resident slept well.
    The resident was not moving.
    The resident was asleep from 23:10 to 06:40.
    The bed was occupied for nine hours.
    The bed was occupied briefly.
    The bed was occupied from 22:00.
    The bed was occupied until 07:40.
    The bed was empty.
    The resident got up to use the toilet.
    The resident moved a lot in bed.
    The bed was occupied in the afternoon.
    The resident did not get up.
  medicine: |
    The medicine was taken.
    The cabinet was opened, so the resident was probably taking medicine.
    Medicine was probably taken.
    The resident took their medication.
    The resident was taking medicine.
    The medicine was used.
    The resident had their pills.
    The medicine cabinet was opened and a tablet was swallowed.
    The kitchen cabinet was opened.
    The medicine cabinet was opened after the tap ran.
    The medicine cabinet was open for two minutes.
    The resident drank water from the tap.
    The resident had water.
    The resident had some water from the tap.
    The resident had a medicine cabinet visit at 20:05.
  out: |
    The front door was opened at 11:30.
    The front door was opened during this period.
    The back door was closed at 10:05.
    The resident left the house.
    The resident went shopping.
    Nobody was home.
    Nobody was at home.
    The resident was not in the house.
    The home was not quiet.
    There was movement in the entrance.
    No sensor was set off for five hours.
    No sensor was set off all day.
  evening: |
    The living room light was on.
    In the living room, the light was on.
    The light in the living room was on.
    The television was on in the hall.
    There was movement in the living room.
    The resident watched television.
    The television was on the whole time.
    The television was on for two hours and fifteen minutes.
    The resident sat in the hall.
    The sofa was occupied all day.
    The resident was lying in the hall.
  toilet: |
    The toilet was flushed twice.
    The resident showered.
    The toilet was flushed at 3:15 pm.
    The resident was in the bathroom for forty minutes.
    The resident was lying in the bathroom.
    The resident had a long visit to the bathroom.
  outside: |
    The television was on.
    The stove was off.
    The fridge was opened.
    The stove was on for ten minutes.
    The resident was handling a pill.
    The resident was preparing a hot meal.
    The resident was in the dining room.
  shower: |
    The shower ran for twenty minutes.
    The bath was filled.
    The bathroom door was locked.
    The resident washed their hair.
    The shower was turned off at 08:38.
    The bathroom door was open for 11 minutes.
    The resident took a shower.
    The bedroom door was opened twice.
    The shower ran twice.
    The resident slipped in the shower.
    The bathroom was hot.
  desk: |
    The resident sent emails on the computer.
    The desk lamp was on throughout.
    The desk lamp was on before the chair was occupied at 15:45.
    The computer was switched off at 14:02.
    The chair was occupied five times.
    The resident worked for ninety minutes.
    The resident was lying on the desk lamp.
    The printer was on.
    The computer was on all night.
    The chair was empty most of the time.
    The resident was clearly working.
  dinner: |
    The stove was left on for 45 minutes.
    The stove was still on at 18:55.
    The stove was never switched off.
    The freezer was left open.
    The freezer was opened again.
    The resident ate in the dining room.
    The stove was on in the dining room.
    The pans were used.
    The stove was on while there was movement in the dining room.
    The resident went from the dining room to the freezer.
    The freezer was opened last.
    There was no one in the dining room.
