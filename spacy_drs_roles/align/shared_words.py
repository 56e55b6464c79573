"""The concepts that the PMB draws from another concept's word, or from none."""

# "Teacher" is a person with a Role, and "days" a measure with a Unit.
HOST_ROLES = {"person": "Role", "measure": "Unit"}
SHARED_WORD_ROLES = tuple(HOST_ROLES.values())
# The concepts of pronouns, groups and implied things, which many words or none can bring.
VAGUE_CONCEPTS = ("entity", "event", "person", "male", "female", "quantity", "location")
# "Taller" is tall with a Degree. Each is here with the semantic tag of a word of its own.
DEGREES = {"more": "MOR", "most": "TOP", "less": "LES", "least": "BOT"}
