// Browser storage, which a private window or a frame may refuse. The page works without it.
function kept(storage) {
  return {
    get(key) {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // Refused or full.
      }
    },
  };
}

export const store = kept("localStorage");
export const tabStore = kept("sessionStorage");
