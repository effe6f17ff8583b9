// What the other packages need and users do not. It may change in any release.
export {};
