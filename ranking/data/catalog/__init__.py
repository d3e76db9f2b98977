"""The figures about schools and programmes that applicants see."""
