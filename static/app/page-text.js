/* Runs in another site's page, for the bookmarklet and for Save this page. Its value is the result.
   Escaped, 60,000 characters of any script stay under the megabyte that Firefox allows an address. */
(() => {
  const cut = (text) => text.trim().slice(0, 60000).toWellFormed();
  const main = [...document.querySelectorAll("article, main")].map((part) => part.innerText);
  const whole = main.sort((a, b) => b.length - a.length)[0] || document.body.innerText;
  return { url: location.href, title: cut(document.title), text: cut(whole), selected: cut(`${getSelection()}`) };
})()
