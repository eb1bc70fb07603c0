# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = []
