# Model-written. The items share a topic, so that their words say little about which is which.
id: plain-paper
items:
  - id: q1
    prompt: Why does a puddle dry up faster on a warm, windy day?
    reference_answers: [Heat makes the water evaporate faster and the wind carries the vapour away.]
    max_score: 2
  - id: q2a
    prompt: At what temperature does pure water boil?
    accepted_numbers: [100]
    max_score: 1
  - id: q2b
    prompt: Why does the temperature stay the same while the water boils?
    reference_answers: [The energy goes into turning the liquid into gas and not into heating it.]
    max_score: 2
  - id: q3
    prompt: List the stages of the water cycle in order, and describe each.
    reference_answers: ["Evaporation from the sea, condensation into clouds, rain, and rivers that flow back."]
    asks_for_list: true
    max_score: 4
  - id: q4
    prompt: Why do drops of water form on the outside of a glass of iced water?
    reference_answers: [Water vapour in the air cools and condenses on the cold glass.]
    max_score: 2
  - id: q5
    prompt: Describe how you would get clean salt from a mixture of salt and sand.
    reference_answers: ["Dissolve the salt in water, filter out the sand, and evaporate the water."]
    max_score: 3
  - id: q6
    prompt: A beaker holds 12 ml of water, and 2 ml evaporate each day. After how many days is it empty?
    accepted_numbers: [6]
    max_score: 1
  - id: q7
    prompt: Give some ways in which a family could save water, and say which matters most.
    reference_answers: ["Take shorter showers, mend leaks, turn off the tap and collect rain for the garden."]
    max_score: 3
