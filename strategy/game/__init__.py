"""What a game is: its rules, feedback and objectives. Nothing here prints."""
