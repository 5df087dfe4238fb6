"""What a lab brings: candidate tables, expression matrices, sample sheets and follow-up."""
