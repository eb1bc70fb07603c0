"""Pairings, tables and ratings as plain functions of team ids and games. Nothing here touches the database."""
