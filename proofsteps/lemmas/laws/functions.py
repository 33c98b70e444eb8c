"""x"""

from proofsteps.lemmas.entry import Subject

SUBJECT = Subject("functions")
