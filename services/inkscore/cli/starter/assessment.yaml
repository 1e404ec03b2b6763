id: my-assessment
items:
  - id: q1
    prompt: >
      Why does a puddle dry up on a sunny day?
    min_score: 0
    max_score: 2
    # What a full answer says. With these alone, every score is a suggestion.
    reference_answers:
      - The sun heats the water, so it evaporates into the air.
    # Answers that you have marked already. With enough of them, sure scores become final.
    scored_answers: q1-scored.csv
    # For half points:
    # score_step: 0.5
    # To see which ideas each answer has, and in which words:
    # key_ideas:
    #   - {idea: The sun heats the water, points: 1}
    #   - {idea: The water evaporates, points: 1}
    # Text that students will draw on helps their handwriting to be read:
    # passage: >
    #   The reading passage.
    # rubric: >
    #   How the points are given.

  # With a second item, put each item's scans in a folder of its name: scans/q1/, scans/q2/.
