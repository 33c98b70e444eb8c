"""What decides that a statement is proved, whatever the search and the untrusted tactics say."""
