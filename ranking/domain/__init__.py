"""What every layer speaks of: programmes, applicants, scores, facts and answers. Nothing here imports pandas."""
