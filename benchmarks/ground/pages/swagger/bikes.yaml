openapi: 3.0.3
info:
  title: Bike hire
  version: 2.4.0
  description: Find a station and hire a bike. A key allows **600 requests** an hour.
tags:
  - { name: stations, description: Where bikes are kept }
  - { name: rides, description: Hires and fares }
paths:
  /stations:
    get:
      tags: [stations]
      summary: List stations
      parameters:
        - { name: district, in: query, description: Part of the town, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, default: 25 } }
      responses:
        "200": { description: The nearest come first, content: { application/json: { schema: { $ref: "#/components/schemas/Station" } } } }
    post:
      tags: [stations]
      summary: Open a station
      security: [{ key: [] }]
      responses:
        "201": { description: It was opened }
        "409": { description: The name is taken }
  /rides/{id}:
    delete:
      tags: [rides]
      summary: Cancel a ride
      parameters:
        - { name: id, in: path, required: true, description: Ride number, schema: { type: integer } }
      responses:
        "204": { description: Nothing was charged }
  /fares:
    get: { tags: [rides], summary: Old price list, deprecated: true, responses: { "200": { description: Fares in cents } } }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Hire-Key }
  schemas:
    Station:
      type: object
      required: [name]
      properties:
        name: { type: string, example: Canal Street }
        docks: { type: integer, example: 18 }
        open: { type: boolean }
    Ride:
      type: object
      properties:
        minutes: { type: integer, example: 42 }
        fare: { type: number, example: 3.5 }
