/** What staff have told a class's students, kept outside their labs until it is read. */
package dev.kubesim.service.inbox;
