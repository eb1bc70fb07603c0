POLICY = []
