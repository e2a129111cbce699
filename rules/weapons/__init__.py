"""Attacks, defence and armour."""
