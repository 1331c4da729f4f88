# %% safe_taps
def safe_taps(jam):
    return [tap for tap in jam.legal_moves() if jam.after(tap).outcome != "lost"]


# %% safe_taps, wrong: fills the last waiting spot
def safe_taps(jam):
    return jam.legal_moves()
