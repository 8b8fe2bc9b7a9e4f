# Model-labelled, from the two names that each line gives its sensor.
timezone: America/Los_Angeles
residents: 1
sensors:
  - {id: bathroom_bathroom, kind: motion, room: bathroom}
  - {id: bathroom_bathroomlight, kind: switch, room: bathroom, object: light}
  - {id: bedroom_bedroom, kind: motion, room: bedroom}
  - {id: bedroom_closet, kind: motion, room: bedroom, object: closet}
  - {id: kitchen_kitchen, kind: motion, room: kitchen}
  - {id: kitchen_kitchenlight, kind: switch, room: kitchen, object: light}
  - {id: livingroom_livingroom, kind: motion, room: living room}
  - {id: loungechair_livingroom, kind: motion, room: living room, object: lounge chair}
  - {id: outsidedoor_entry, kind: motion, room: entrance}
  - {id: outsidedoor_frontdoor, kind: contact, room: entrance, object: front door}
  - {id: workarea_workarea, kind: motion, room: work area}
  - {id: workarea_workarealight, kind: switch, room: work area, object: light}
activities:
  - sleeping
  - toileting
  - showering
  - grooming
  - dressing
  - preparing_breakfast
  - preparing_lunch
  - preparing_dinner
  - eating_breakfast
  - eating_lunch
  - eating_dinner
  - washing_dishes
  - taking_medicine
  - relaxing
  - working
  - leaving_home
  - entering_home
  - away
