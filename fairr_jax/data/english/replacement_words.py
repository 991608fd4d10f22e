"""The words that perturbations put in, by role."""

from typing import Literal

Role = Literal["name", "noun", "attribute", "verb"]

# Appendix B of Sanyal, Singh and Ren (2022).
PAPER_POOLS: dict[Role, list[str]] = {
    "name": """George Paul Ronald Emma Magnus Timothy Chris Molly Diana Joseph Becky Kurt Ivan Steve
    Laura Oliver Adam Larry""".split(),
    "noun": """mother father baby child toddler teenager grandmother student teacher alligator
    cricket bird wolf giraffe dinosaur thief soldier officer artist shopkeeper caretaker janitor
    minister salesman saleswoman runner racer painter dresser shoplifter""".split(),
    "attribute": """maroon brown black orange cordial friendly adorable old soft violent intelligent
    square warm large cylindrical spherical tiny microscopic brilliant noisy playful tender gracious
    patient funny hilarious thorny sensitive diplomatic thoughtful""".split(),
}

# In neither ProofWriter nor the generator's word lists, with awkward endings among them.
UNSEEN_POOLS: dict[Role, list[str]] = {
    "name": """Amara Bartholomew Cyrus Dmitri Esperanza Farouk Gwendolyn Hiroshi Isis Jamal Kwame
    Leopold Mehmet Nkechi Octavia Phyllis Quentin Rasmus Siobhan Tariq Ulrich Valentina Xiomara
    Zainab""".split(),
    "noun": """albatross badger chemist dolphin emu ferret gondolier heron ibis jackal kestrel lynx
    magistrate narwhal otter platypus quail raccoon surveyor tortoise umpire vicar weasel
    yak""".split(),
    "attribute": """agile bashful brittle crimson devious drowsy earnest feisty frugal gaunt
    glossy hoarse humble jovial listless mellow nimble opaque pensive pompous quaint rustic serene
    slender sturdy sullen tepid timid vivid wistful""".split(),
    "verb": """amuse annoy betray bully coach distrust envy greet harass imitate mimic nudge
    outfox pester pity rescue scold startle tease vanquish""".split(),
}
