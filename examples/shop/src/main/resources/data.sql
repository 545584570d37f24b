-- Products 1 to 1000, unless the table has rows. H2, PostgreSQL and MySQL all accept this form.
insert into shop_product (id, name, price_cents, stock)
with digit as (
  select 0 as d union select 1 union select 2 union select 3 union select 4
  union select 5 union select 6 union select 7 union select 8 union select 9
)
select n, concat('Teapot no. ', n), 1000 + n, 20
from (select 100 * a.d + 10 * b.d + c.d + 1 as n from digit a, digit b, digit c) numbers
where not exists (select 1 from shop_product);
