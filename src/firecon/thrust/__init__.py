"""Full Thrust 2.5 with the UNSC rules: a module for each chapter, a referee and a view."""
