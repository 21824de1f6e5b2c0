"""The hashtags that each emotion starts from. They are model-written, and meant to be edited."""

ROOTS = {
    "english": {
        "happy": "happy happiness joy joyful delighted cheerful glad excited blessed yay smiling",
        "sad": "sad sadness unhappy depressed depressing heartbroken lonely grief crying miserable",
        "anger": "angry anger furious rage fuming annoyed outraged outrage mad irritated livid",
        "fear": "fear afraid scared terrified anxious anxiety panic nervous frightened scary",
        "surprise": "surprise surprised shocked astonished amazed unexpected speechless stunned",
        "disgust": "disgust disgusted disgusting gross yuck eww revolting vile nasty",
    },
    "german": {
        "happy": "glücklich glück freude freu froh fröhlich juhu begeistert gutelaune",
        "sad": "traurig trauer einsam deprimiert kummer liebeskummer heul unglücklich",
        "anger": "wütend wut sauer ärger ärgerlich zorn genervt frechheit empört",
        "fear": "angst furcht panik ängstlich gruselig nervös unheimlich sorge",
        "surprise": "überrascht überraschung erstaunt unerwartet sprachlos verblüfft schock",
        "disgust": "ekel eklig ekelhaft widerlich igitt pfui würg",
    },
}
