"""How each app behaved, beyond what its screen shows: crashes, errors, slowness, refusals and downloads."""
