"""Queries to start from."""

EXAMPLES = {
    "Each run's length": """\
SELECT label, games, value AS typical_turns, low, high
FROM measures JOIN runs USING (run)
WHERE measure = 'typical_turns'
ORDER BY games DESC, label""",
    "Minutes at a child's pace": """\
SELECT label, round(avg(minutes), 1) AS mean_minutes, round(max(minutes)) AS most_minutes
FROM games_at('child') JOIN runs USING (run)
GROUP BY label
ORDER BY mean_minutes, label""",
    "The longest chains": """\
SELECT label, seed, game, longest_chain
FROM games JOIN runs USING (run)
ORDER BY length(longest_chain) DESC, run, game
LIMIT 10""",
    "Wins by aces dealt": """\
SELECT top_cards_1 AS aces, count(*) AS games, avg(coalesce(winner = 1, false)::INT) AS wins
FROM games JOIN runs USING (run)
WHERE name = 'Classic War'
GROUP BY aces
ORDER BY aces""",
    "The commonest combos": """\
SELECT chain, sum(times) AS times
FROM chains
WHERE length(chain) > 1
GROUP BY chain
ORDER BY times DESC
LIMIT 10""",
}
