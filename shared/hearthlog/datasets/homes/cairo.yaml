# Model-labelled, from the floor plan and public tables of its sensors.
timezone: America/Los_Angeles
residents: 2
sensors:
  - {id: M001, kind: motion, room: office}
  - {id: M002, kind: motion, room: upstairs hall}
  - {id: M003, kind: motion, room: upstairs hall}
  - {id: M010, kind: motion, room: upstairs hall, object: stairs}
  - {id: M004, kind: motion, room: guest room}
  - {id: M005, kind: motion, room: bedroom}
  - {id: M006, kind: motion, room: bedroom}
  - {id: M007, kind: motion, room: bedroom, object: bathroom door}
  - {id: M008, kind: motion, room: bedroom, object: bed}
  - {id: M009, kind: motion, room: bedroom, object: bed}
  - {id: M011, kind: motion, room: living room, object: stairs}
  - {id: M014, kind: motion, room: living room, object: stairs}
  - {id: M013, kind: motion, room: living room, object: couch}
  - {id: M017, kind: motion, room: living room, object: couch}
  - {id: M016, kind: motion, room: living room}
  - {id: M018, kind: motion, room: living room}
  - {id: M023, kind: motion, room: living room}
  - {id: M015, kind: motion, room: entrance, object: front door}
  - {id: M027, kind: motion, room: entrance, object: garage door}
  - {id: M012, kind: motion, room: kitchen}
  - {id: M019, kind: motion, room: kitchen}
  - {id: M022, kind: motion, room: kitchen}
  - {id: M024, kind: motion, room: kitchen}
  - {id: M020, kind: motion, room: kitchen, object: dining table}
  - {id: M021, kind: motion, room: kitchen, object: medicine cabinet}
  - {id: M025, kind: motion, room: basement}
  - {id: M026, kind: motion, room: laundry room}
activities:
  - {name: bed_to_toilet, description: "Getting out of bed at night for a few minutes to use the toilet."}
  - eating_breakfast
  - eating_dinner
  - eating_lunch
  - {name: going_to_bed, description: "Settling into bed in the bedroom late in the evening."}
  - laundry
  - leaving_home
  - {name: night_wandering, description: "Walking about the house for minutes in the middle of the night."}
  - taking_medicine
  - {name: waking, description: "Getting up and moving about the bedroom for minutes in the morning."}
  - working
