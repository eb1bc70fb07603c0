from rest_framework import serializers


class BackupPlanSerializer(serializers.Serializer):
    every_hours = serializers.IntegerField(required=False, help_text="One of 1, 6, 24 and 168, or 0 for no schedule.")
    keep = serializers.IntegerField(required=False)


class BackupSerializer(serializers.Serializer):
    cause = serializers.CharField(help_text="One of schedule, owner and command.")
    state = serializers.CharField(help_text="One of running, saved and failed.")
    started_at = serializers.DateTimeField()
    path = serializers.CharField()
    size = serializers.IntegerField(allow_null=True)
    found = serializers.BooleanField(help_text="Whether the machine that answers has the file as it was saved.")
    fault = serializers.CharField()


class BackupsSerializer(serializers.Serializer):
    every_hours = serializers.IntegerField()
    keep = serializers.IntegerField()
    folder = serializers.CharField()
    under_way = serializers.BooleanField()
    next_at = serializers.DateTimeField(allow_null=True)
    last = BackupSerializer(allow_null=True, help_text="The last that was saved.")
    recent = BackupSerializer(many=True)


class BackgroundJobSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.CharField(help_text="One of working, failing and stopped.")
    worked_at = serializers.DateTimeField(allow_null=True)
    fault = serializers.CharField()


class QueueSerializer(serializers.Serializer):
    name = serializers.CharField()
    waiting = serializers.IntegerField()
    retrying = serializers.IntegerField()
    late = serializers.IntegerField()
    next_at = serializers.DateTimeField(allow_null=True)


class DiskSerializer(serializers.Serializer):
    folder = serializers.CharField()
    holds = serializers.CharField()
    free = serializers.IntegerField()
    total = serializers.IntegerField()


class SiteStatusSerializer(serializers.Serializer):
    version = serializers.CharField()
    python = serializers.CharField()
    database = serializers.CharField()
    database_bytes = serializers.IntegerField()
    mail_enabled = serializers.BooleanField()
    problems = serializers.ListField(child=serializers.CharField(), help_text="Empty when all is well.")
    jobs = BackgroundJobSerializer(many=True)
    queues = QueueSerializer(many=True)
    disks = DiskSerializer(many=True)
    backups = BackupsSerializer()
