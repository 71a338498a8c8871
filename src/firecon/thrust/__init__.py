"""Full Thrust, in the Fleet Book and Continuum editions: its rules, a referee and a view."""
