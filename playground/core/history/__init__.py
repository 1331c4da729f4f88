"""What has been played: the timeline, its lines, and the record that stores them."""
