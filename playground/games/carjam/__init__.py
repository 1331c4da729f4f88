"""Car Chaos Jam: send characters to their cars before the waiting spots run out."""
