repo:
  namespace: cudashim
  api: v2.0
