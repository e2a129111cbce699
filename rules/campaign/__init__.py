"""What spans fights: who is present, game time and corrections."""
