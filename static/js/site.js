// Small things that any page may use.

// The page's language, in the reader's own regional form if they have one.
const language = document.documentElement.lang;
const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;

for (const time of document.querySelectorAll("time[datetime]")) {
  const moment = new Date(time.dateTime);
  const isThisYear = moment.getFullYear() === new Date().getFullYear();
  time.title = time.textContent;
  time.textContent = moment.toLocaleString(locale, {
    year: isThisYear ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    hourCycle: "h23", // A deadline of "12:00 AM" is easy to misread.
  });
}

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => document.getElementById(button.dataset.opens).showModal());
}
