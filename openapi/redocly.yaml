extends: [recommended-strict, diff-recommended]
