"""What people type and save: text, codes, scores, histories and word lists."""
