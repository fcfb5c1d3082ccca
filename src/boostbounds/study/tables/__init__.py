"""From the rows of single runs to the tables of the study."""
