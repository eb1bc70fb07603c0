from rest_framework import serializers


class LessonSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    slug = serializers.CharField()
    title = serializers.CharField()
    goal = serializers.CharField()
    moral = serializers.CharField(help_text="What it taught, said once it is solved.")
    solved = serializers.BooleanField()


class CourseSerializer(serializers.Serializer):
    game = serializers.CharField()
    next = serializers.CharField(allow_null=True, help_text="The slug of the first lesson not yet solved.")
    lessons = LessonSerializer(many=True)


class CoursesSerializer(serializers.Serializer):
    results = CourseSerializer(many=True)


class TipSerializer(serializers.Serializer):
    text = serializers.CharField()
    action = serializers.DictField(allow_null=True, help_text="Null if the lesson is best started again.")
    at = serializers.ListField(child=serializers.IntegerField(), allow_null=True, help_text="The square to point at.")
    setback = serializers.BooleanField(help_text="The learner has gone astray, or the dice were unkind.")


class CurrentTipSerializer(serializers.Serializer):
    seq = serializers.IntegerField(help_text="The step that the tip is for.")
    tip = TipSerializer(allow_null=True, help_text="Null unless the learner is to act.")
