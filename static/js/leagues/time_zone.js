// A new league most likely keeps its organiser's time.

const field = document.getElementById("id_time_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...field.options].some((option) => option.value === zone)) field.value = zone;
