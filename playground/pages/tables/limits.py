"""What a server's tables allow. docs/tables.md lists the same."""

TABLES = 500
TABLES_A_HOST = 12
GAMES_A_TABLE = 50
RULE_CHANGES_A_GAME = 100
RATINGS_A_GAME = 60
WATCHERS = 40
TABS_A_PERSON = 3
LOG_LINES = 60

COMMENT_LENGTH = 500
MESSAGE_LENGTH = 2000
MESSAGES_A_SECOND = 10
MESSAGES_AT_ONCE = 40

GRACE_SECONDS = 30
STALL_SECONDS = 120
"""A phone that falls asleep may never say that it has gone, so a turn this long counts as being away."""
IDLE_SECONDS = 24 * 3600

RESULTS_DAYS = 400
"""As long as the cookie that brings back a host's profile."""
CLOSED_TABLES_A_HOST = 200
