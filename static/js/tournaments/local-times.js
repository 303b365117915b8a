// Lets a host type times in their own zone. The form tells the server which zone that is.

const zoneField = document.getElementById("id_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const moments = JSON.parse(document.getElementById("moments")?.textContent ?? "{}");

function asLocal(moment) {
  return new Date(moment - 60_000 * moment.getTimezoneOffset()).toISOString().slice(0, 16);
}

// A form that has come back with errors holds what was typed, in the zone that it names.
if (zone && !zoneField.value) {
  zoneField.value = document.getElementById("zone-name").textContent = zone;
  for (const [name, moment] of Object.entries(moments)) {
    if (moment) zoneField.form.elements[name].value = asLocal(new Date(moment));
  }
}
