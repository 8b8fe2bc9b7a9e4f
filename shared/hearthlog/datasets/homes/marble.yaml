# Model-labelled, from the data set's list of sensors.
timezone: Europe/Rome
residents: 1
sensors:
  - {id: R1, kind: contact, room: kitchen, object: pantry}
  - {id: R2, kind: contact, room: kitchen, object: cutlery drawer}
  - {id: R5, kind: contact, room: kitchen, object: pots drawer}
  - {id: R6, kind: contact, room: medicine area, object: medicine cabinet}
  - {id: R7, kind: contact, room: kitchen, object: fridge}
  - {id: E1, kind: power, room: kitchen, object: stove}
  - {id: E2, kind: power, room: living room, object: television}
  - {id: P1, kind: pressure, room: dining room, object: chair}
  - {id: P2, kind: pressure, room: office, object: chair}
  - {id: P3, kind: pressure, room: living room, object: couch}
  - {id: S1, kind: phone, room: anywhere, object: outgoing call}
  - {id: S2, kind: phone, room: anywhere, object: incoming call}
activities:
  - {name: preparing_cold_meal, description: "Putting a meal together in the kitchen from the fridge and pantry, without the stove."}
  - {name: preparing_hot_meal, description: "Cooking a meal on the kitchen stove, with pots."}
  - {name: setting_table, description: "Laying the dining table with cutlery from the kitchen, before eating."}
  - {name: eating, description: "Eating a meal while seated at the dining table."}
  - {name: clearing_table, description: "Carrying what is left on the dining table to the kitchen, after eating."}
  - taking_medicine
  - phone_call
  - working
  - relaxing
  - leaving_home
  - entering_home
