/** What all REST routes share: strict JSON, body limits, problems, pages and event streams. */
package dev.kubesim.service.http;
