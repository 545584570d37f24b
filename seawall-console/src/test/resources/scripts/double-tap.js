// A tap on Clear, and at once a second one where the dialog's button has appeared.
const [token] = arguments;
const confirm = document.querySelector('#confirm');
document.querySelector('[name=token]').value = token;
document.querySelector('[aria-label="Clear: pages"]').click();
const { x, y, width, height } = confirm.getBoundingClientRect();
document.elementFromPoint(x + width / 2, y + height / 2).click();
confirm.click();
return [
  !document.querySelector('dialog').open && 'The dialog has closed.',
  document.querySelector('#outcome').textContent,
].filter(Boolean);
