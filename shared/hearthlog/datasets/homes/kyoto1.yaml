# Model-labelled, from the data set's list of sensors and the floor plan of Kyoto7, which is the same flat.
timezone: America/Los_Angeles
residents: 1
sensors:
  - {id: M01, kind: motion, room: living room}
  - {id: M07, kind: motion, room: living room, object: couch}
  - {id: M08, kind: motion, room: living room}
  - {id: M09, kind: motion, room: living room, object: dining table}
  - {id: M13, kind: motion, room: living room}
  - {id: M14, kind: motion, room: living room}
  - {id: M15, kind: motion, room: living room}
  - {id: M16, kind: motion, room: kitchen}
  - {id: M17, kind: motion, room: kitchen, object: stove}
  - {id: M18, kind: motion, room: kitchen, object: sink}
  - {id: M23, kind: motion, room: entrance}
  - {id: I01, kind: contact, room: kitchen, object: oatmeal}
  - {id: I02, kind: contact, room: kitchen, object: raisins}
  - {id: I03, kind: contact, room: kitchen, object: brown sugar}
  - {id: I04, kind: contact, room: kitchen, object: bowl}
  - {id: I05, kind: contact, room: kitchen, object: measuring spoon}
  - {id: I06, kind: contact, room: kitchen, object: medicine container}
  - {id: I07, kind: contact, room: kitchen, object: pot}
  - {id: I08, kind: contact, room: living room, object: phone book}
  - {id: D01, kind: contact, room: kitchen, object: cabinet}
  - {id: asterisk, kind: phone, room: living room, object: telephone}
activities:
  - phone_call
  - {name: washing_hands, description: "Washing hands at the kitchen sink, for under a minute or two."}
  - {name: preparing_meal, description: "Cooking oatmeal in a pot on the kitchen stove, for minutes."}
  - {name: eating, description: "Taking a bowl of food and the medicine to the dining table, and eating there."}
  - washing_dishes
