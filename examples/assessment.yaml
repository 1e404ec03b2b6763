# A synthetic assessment: its passage, answers and marks are model-written and model-labelled.
id: example-grade6
items:
  - id: reading
    prompt: Why did Mara climb the lighthouse, and what does this show about her?
    passage: >
      The storm cut the power to Gull Point just after supper, and the great lamp in the
      lighthouse went dark. Mara's grandfather, the keeper, lay in bed with a broken ankle.
      Three fishing boats were still out beyond the rocks. Mara had always been afraid of
      heights, and had never gone past the tenth stair. She filled the old oil lantern, held
      the rail with one hand, and climbed all hundred and twelve steps while the wind shook the
      tower. At the top she held the lantern to the window until her arms ached. Near midnight
      she counted three small lights sliding safely into the harbour.
    rubric: >
      One point for the reason: to give light, so that the boats could come home safely.
      One point for a fitting trait, such as brave, caring or responsible.
    min_score: 0
    max_score: 2
    scored_answers: reading-scored.csv
    answer_lines: 14

  - id: science
    prompt: Why do drops of water form on the outside of a glass of iced water?
    reference_answers:
      - Water vapour in the air cools and condenses on the cold glass.
    min_score: 0
    max_score: 1
    answer_lines: 8
