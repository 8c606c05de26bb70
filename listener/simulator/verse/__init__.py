"""A small Verse compiler. It knows declarations, and only enough about code to catch common slips."""
